$defs:
  section: &section
    type: object
    additionalProperties: false
    default: {}
  count: &count {type: integer, minimum: 1}
  positive: &positive {type: number, exclusiveMinimum: 0}
  weight: &weight {type: number, minimum: 0}
  distance: &distance {type: number, minimum: 0, maximum: 1}
  ontology:
    properties:
      term_on_each_line:
        description: >-
          The file is a bare list of terms, as Kolyvakis et al. published theirs.
          The reference of two such lists is a table of pairs of terms.
        type: boolean
properties:
  paraphrases:
    description: Where the methods of Kolyvakis et al. find paraphrases, besides a task's background.
    <<: *section
    properties:
      synonyms:
        description: Use the synonyms of the two ontologies themselves.
        type: boolean
        default: true
      wordnet:
        description: The folder with WordNet's data.noun, such as /usr/share/wordnet.
        type: [string, "null"]
        format: path
        default: null
      conceptnet_dump:
        description: ConceptNet's file of assertions.
        $ref: "#/$defs/file"
      tables:
        description: Tables without a header whose first two columns mean the same. All rows are used.
        type: array
        items: {$ref: "#/$defs/file"}
        default: []
      online:
        description: The web services to ask. They are sent the ontologies' names.
        type: array
        items: {enum: [conceptnet, babelnet, wikipedia]}
        uniqueItems: true
        default: []
      conceptnet:
        <<: *section
        properties:
          url: {type: string, pattern: "^https?://", default: "https://api.conceptnet.io"}
          requests_per_minute: {<<: *positive, default: 60}
      babelnet:
        description: The key is read from the environment variable BABELNET_KEY.
        <<: *section
        properties:
          url: {type: string, pattern: "^https?://", default: "https://babelnet.io/v9"}
          requests_per_minute: {<<: *positive, default: 120}
      wikipedia:
        <<: *section
        properties:
          url: {type: string, pattern: "^https?://", default: "https://en.wikipedia.org/w/api.php"}
          requests_per_minute: {<<: *positive, default: 120}
          contact:
            description: Your email address or URL, which Wikipedia requires.
            type: string
            pattern: "^[ -~]*$"
            default: ""
  kolyvakis:
    description: The methods of Kolyvakis et al. config/papers.yaml has the paper's values.
    <<: *section
    properties:
      t1:
        description: The greatest cosine distance of a mapping. Lower it for precision.
        <<: *distance
        default: 0.2
      t2:
        description: The greatest cosine distance between a mapping's codes in the autoencoder.
        <<: *distance
        default: 0.1
      terms:
        <<: *section
        properties:
          synonyms:
            description: Match a class by its closest name. The paper uses its label alone.
            type: boolean
            default: true
          normalise:
            description: Even out plurals, ordinals and spelling, as `ensemble` does.
            type: boolean
            default: true
          common_share:
            description: Drop a word that is in more than this share of an ontology's labels.
            <<: *distance
            default: 0.3
      vectors:
        description: The initial word vectors, from `word2vec` if it is given, or else `encoder`.
        <<: *section
        properties:
          word2vec:
            description: A word2vec file, text or binary.
            $ref: "#/$defs/file"
          encoder:
            description: A Hugging Face model's name or folder, or `builtin` for random projections.
            type: string
            minLength: 1
            format: path-or-name
            default: builtin
          dimensions:
            description: The size of an encoder's vectors. A word2vec file's keep theirs.
            <<: *count
            default: 200
          rarity:
            description: Scale each vector by its word's inverse frequency to this power.
            <<: *weight
            default: 0.75
      scbow:
        <<: *section
        properties:
          similarity_weight: {description: κ_S of equation 2., <<: *weight, default: 1000000}
          distillation_weight: {description: κ_LD of equation 2., <<: *weight, default: 1000}
          temperature: {description: T of equation 5., <<: *positive, default: 1}
          sharpness:
            description: A factor on the exponents of equation 5, which has none.
            <<: *positive
            default: 5
          limit_lengths:
            description: Let no word's vector grow longer than it began. The paper lets them.
            type: boolean
            default: true
          negatives: {description: "n, the nearest terms that are negatives.", <<: *count, default: 20}
          skipped_neighbours:
            description: n*, the very nearest terms, which may be matches and so are no negatives.
            type: integer
            minimum: 0
            default: 1
          epochs: {description: Adam steps on all pairs., <<: *count, default: 15}
          learning_rate: {<<: *positive, default: 0.03}
          gradient_clip: {description: The greatest norm of a gradient., <<: *positive, default: 1}
      wieting:
        <<: *section
        properties:
          margin: {<<: *weight, default: 0.4}
          pull: {description: The weight of the L2 pull to the initial vectors., <<: *weight, default: 0.000001}
          batch_size: {<<: *count, default: 100}
          epochs: {<<: *count, default: 5}
          learning_rate: {description: Adagrad's., <<: *positive, default: 0.05}
      dae:
        <<: *section
        properties:
          hidden: {description: "d_h, the size of a code.", <<: *count, default: 32}
          corruption:
            description: v, the share of components set to zero.
            type: number
            minimum: 0
            exclusiveMaximum: 1
            default: 0.4
          epochs: {<<: *count, default: 15}
          batch_size: {<<: *count, default: 256}
          rho: {description: Adadelta's decay., <<: *distance, default: 0.95}
          epsilon: {description: Adadelta's ε., <<: *positive, default: 0.00000001}
  kolyvakis_tables:
    description: The tasks behind the tables of Kolyvakis et al. See config/papers.yaml.
    <<: *section
    properties:
      tasks:
        description: For each of the paper's tasks, ours with each of three sets of settings.
        type: object
        default: {}
        propertyNames: {enum: [MA-NCI, FMA-NCI, FMA-SNOMED]}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [paper, lexicons_only, defaults]
          properties:
            paper: {type: string}
            lexicons_only: {type: string}
            defaults: {type: string}
      authors:
        description: Tasks on the authors' MA-NCI files, one for each seed.
        type: array
        items: {type: string}
        default: []
      tuning:
        description: A task to score at many thresholds, against its first background's xrefs.
        type: string
