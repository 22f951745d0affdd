properties:
  enrichment:
    description: Making an ontology's implicit statements explicit, which the BioHAN methods do first.
    type: object
    additionalProperties: false
    default: {}
    properties:
      all_methods:
        description: Give the enriched ontologies to the other methods too.
        type: boolean
        default: false
      limit:
        description: The most edges that a class gains for one relation by inheritance and transitivity, nearest first. Null sets no limit.
        type: [integer, "null"]
        minimum: 0
        default: 16
  umls:
    description: UMLS as a resource for the BioHAN methods. It is used if `release` or `version` is given.
    type: object
    additionalProperties: false
    default: {}
    properties:
      release:
        description: A local release, as a zip, a folder or MRCONSO.RRF alone.
        $ref: "#/$defs/file"
      version:
        description: A release to download, such as 2024AB, with the key in the environment variable UMLS_API_KEY. `release` comes first.
        type: string
        pattern: "^[0-9]{4}[Aa][A-Da-d]$"
      languages:
        description: The languages of the names to keep.
        type: array
        items: {type: string}
        minItems: 1
        default: [ENG]
      sources: &vocabularies
        description: The vocabularies to keep, such as FMA and SNOMEDCT_US. Empty keeps all.
        type: array
        items: {type: string}
        default: []
      excluded_sources:
        <<: *vocabularies
        description: The vocabularies to leave out.
      suppressed:
        description: Keep obsolete and suppressed rows.
        type: boolean
        default: false
  biohan:
    description: Settings of `biohan` and its variants.
    type: object
    additionalProperties: false
    default: {}
    properties:
      encoder:
        description: A Hugging Face model's name or folder, or `builtin`.
        type: string
        minLength: 1
        format: path-or-name
        default: builtin
      seeds:
        description: Where the seed pairs come from. `background` includes UMLS, and `file` is the task's `training`.
        type: array
        items: {enum: [file, exact, background]}
        uniqueItems: true
        default: [file, exact, background]
      threshold:
        description: The lowest similarity of a mapping. Raise it for precision, lower it for recall.
        type: number
        minimum: 0
        maximum: 1
        default: 0.5
      epochs:
        description: The most epochs. Training ends sooner once the held-back seeds stop improving.
        type: integer
        minimum: 0
        default: 1000
      mean_pooling:
        description: Average each input vector with its neighbours'. Null does so in `biohan-paper` alone.
        type: [boolean, "null"]
        default: null
      paper_learning_rate:
        description: Adam's learning rate in `biohan-paper`.
        type: number
        exclusiveMinimum: 0
        default: 0.01
