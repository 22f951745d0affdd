$defs:
  iri:
    type: string
    pattern: "^[A-Za-z][A-Za-z0-9+.-]*:[^\\s<>\"]+$"
properties:
  tasks:
    additionalProperties:
      properties:
        decisions:
          description: The path of an SSSOM file of pairs accepted, rejected, or marked broad, narrow or close. It is only ever read, and need not exist yet.
          type: string
          minLength: 1
          format: path
        publish:
          description: The header of reviewed.sssom.tsv.
          type: object
          additionalProperties: false
          default: {}
          properties:
            id: {description: The IRI under which you publish the set., $ref: "#/$defs/iri"}
            license: {description: "The URL of its licence, which mappings.sssom.tsv gets too.", $ref: "#/$defs/iri"}
            title: {description: The set's title., type: string}
