# `shorthand` names the key that a plain string stands for.
$defs:
  name:
    type: string
    pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$"
properties:
  ontologies:
    description: The ontologies, by a name of your choice.
    type: object
    default: {}
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/ontology"}
  tasks:
    description: The pairs to align, by a name of your choice.
    type: object
    default: {}
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [source, target]
      properties:
        source: {description: An ontology's name., type: string}
        target: {description: An ontology's name., type: string}
        background:
          description: Names of ontologies whose synonyms may help.
          type: array
          items: {type: string}
          default: []
        training:
          description: Known mappings to learn from. Evaluation leaves them out.
          $ref: "#/$defs/file"
        optional:
          description: Run this task only when `only` names it.
          type: boolean
          default: false
        settings:
          description: Any top-level settings, for this task alone.
          type: object
          default: {}
  only:
    description: Names of the tasks to run, as a list or separated by commas. Empty runs all that are not optional.
    type: [array, string]
    items: {type: string}
    default: []
  methods:
    description: The methods to run on each task.
    type: array
    items: {type: string}
    minItems: 1
    uniqueItems: true
    default: [ensemble]
  seed:
    description: The seed of all random choices.
    type: integer
    minimum: 0
    default: 0
