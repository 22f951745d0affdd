properties:
  xrefs:
    description: Use cross-references between the inputs as evidence. Benchmarks turn this off.
    type: boolean
    default: true
  one_to_one:
    description: Never give a class a second partner.
    type: boolean
    default: false
  repair:
    description: Drop the mappings of `ensemble` that would make classes unsatisfiable.
    type: boolean
    default: true
  shards:
    description: Over how many jobs `ensemble` spreads its search and scoring. The result is the same.
    type: integer
    minimum: 1
    default: 1
  ensemble:
    type: object
    additionalProperties: false
    default: {}
    properties:
      threshold:
        description: The lowest confidence of a mapping. Raise it for precision, lower it for recall.
        type: number
        minimum: 0
        maximum: 1
        default: 0.5
