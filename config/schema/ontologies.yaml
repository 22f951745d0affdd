$defs:
  ontology:
    properties:
      namespace:
        description: >-
          Match only the classes with these prefixes or IRI beginnings, or all with "*".
          By default, those that the ontology does not import from another.
        type: [string, array]
        items: {type: string, minLength: 1}
        minLength: 1
        default: []
      branch:
        description: Match only these classes (IRI, CURIE or label) with their subclasses and parts.
        type: [string, integer, array]
        items: {type: [string, integer], minLength: 1}
        minLength: 1
        default: []
      language:
        description: The language of the names to match, as a tag such as en or pt-BR.
        type: string
        pattern: "^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$"
        default: en
      synonyms:
        description: Further properties (IRI, CURIE or local name) or table columns that hold synonyms.
        type: [string, array]
        items: {type: string, minLength: 1}
        minLength: 1
        default: []
      match_retired:
        description: Treat retired classes that still have a name as live ones.
        type: boolean
        default: false
