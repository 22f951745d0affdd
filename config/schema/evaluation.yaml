properties:
  tasks:
    additionalProperties:
      dependentRequired:
        reference_join: [reference]
        submissions: [reference]
        group: [reference]
      properties:
        reference:
          description: The right answers, as SSSOM, Alignment RDF or Bio-ML's TSV. Only evaluation reads them.
          $ref: "#/$defs/file"
        reference_join:
          description: A second mapping file with the same subjects as `reference`. The objects of both are paired through them.
          $ref: "#/$defs/file"
        partial:
          description: The reference is incomplete, so a prediction with neither end in it is ignored.
          type: boolean
          default: false
        classes_only:
          description: The reference and submissions also pair properties, and such pairs are not scored.
          type: boolean
          default: false
        group:
          description: Tasks with the same group also get a row of their pooled counts.
          $ref: "#/$defs/name"
        submissions:
          description: Other systems' alignments to score, by a name of your choice.
          type: object
          propertyNames: {$ref: "#/$defs/name"}
          additionalProperties: {$ref: "#/$defs/file"}
