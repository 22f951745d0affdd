properties:
  scorer:
    description: What the target `scorer` trains on. See config/scorer.yaml.
    type: object
    additionalProperties: false
    required: [examples]
    properties:
      examples:
        type: array
        minItems: 1
        items:
          type: object
          additionalProperties: false
          oneOf: [{required: [source, target, through]}, {required: [split, size]}]
          properties:
            source: {type: string}
            target: {type: string}
            through:
              description: The ontology whose xrefs join the two.
              type: string
            split: {description: An ontology whose names are dealt to two copies., type: string}
            size: {description: How many of its classes to take., type: integer, minimum: 10}
            overlap:
              description: The share of the true pairs that keep both their classes.
              type: number
              minimum: 0
              maximum: 1
              default: 1
            background: {type: array, items: {type: string}, default: []}
            traits:
              type: array
              default: []
              items: {enum: [one_scope, labels_one_side, labels_only, flat, terse, filler]}
