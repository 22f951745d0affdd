$defs:
  file: &file
    type: [string, object]
    shorthand: from
    additionalProperties: false
    required: [from]
    properties:
      from: {description: "A path, a URL, or an OBO Foundry id such as uberon or obo:uberon.obo.", type: string, minLength: 1}
      member: {description: The file to take from an archive., type: string}
      sha256:
        description: The checksum of the decompressed content or archive member.
        type: string
        pattern: "^[0-9a-fA-F]{64}$"
  ontology: *file
properties:
  mirror:
    description: A folder to search for a file with the right checksum before using the network.
    type: [string, "null"]
    format: path
    default: null
  lock:
    description: The sources.lock.yaml of an earlier run, whose files are then used again.
    type: [string, "null"]
    format: path
    default: null
  obo_url:
    description: Where OBO Foundry ids are downloaded from.
    type: string
    pattern: "^https?://"
    default: https://purl.obolibrary.org/obo/
