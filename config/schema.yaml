# Written by `python -m suture.core.schema` from the models in that package.
$defs:
  Autoencoder:
    additionalProperties: false
    properties:
      hidden: {default: 32, description: 'd_h, the size of a code.', minimum: 1, type: integer}
      corruption: {default: 0.4, description: 'v, the share of components set to zero.', exclusiveMaximum: 1, minimum: 0, type: number}
      epochs: {default: 15, minimum: 1, type: integer}
      batch_size: {default: 256, minimum: 1, type: integer}
      rho: {default: 0.95, description: Adadelta's decay., maximum: 1, minimum: 0, type: number}
      epsilon: {default: 1.0e-08, description: Adadelta's ε., exclusiveMinimum: 0, type: number}
    title: Autoencoder
    type: object
  BabelNet:
    additionalProperties: false
    properties:
      url: {default: 'https://babelnet.io/v9', pattern: '^https?://', type: string}
      requests_per_minute: {default: 120, exclusiveMinimum: 0, type: number}
    title: BabelNet
    type: object
  Biohan:
    additionalProperties: false
    properties:
      encoder: {default: builtin, description: 'A Hugging Face model''s name or folder, or `builtin`.', minLength: 1, type: string}
      seeds:
        default: [file, exact, background]
        description: Where the seed pairs come from. `background` includes UMLS, and `file` is the task's `training`.
        items:
          enum: [file, exact, background]
          type: string
        type: array
      threshold: {default: 0.5, description: 'The lowest similarity of a mapping. Raise it for precision, lower it for recall.', maximum: 1, minimum: 0, type: number}
      epochs: {default: 1000, description: The most epochs. Training ends sooner once the held-back seeds stop improving., minimum: 0, type: integer}
      mean_pooling:
        anyOf:
        - {type: boolean}
        - {type: 'null'}
        default: false
        description: Average each input vector with its neighbours'.
      paper_learning_rate: {default: 0.0001, description: Adam's learning rate in `biohan-paper`., exclusiveMinimum: 0, type: number}
    title: Biohan
    type: object
  ConceptNet:
    additionalProperties: false
    properties:
      url: {default: 'https://api.conceptnet.io', pattern: '^https?://', type: string}
      requests_per_minute: {default: 60, exclusiveMinimum: 0, type: number}
    title: ConceptNet
    type: object
  Enrichment:
    additionalProperties: false
    properties:
      all_methods: {default: false, description: Give the enriched ontologies to the other methods too., type: boolean}
      limit:
        anyOf:
        - {minimum: 0, type: integer}
        - {type: 'null'}
        default: 16
        description: The most edges that a class gains for one relation by inheritance and transitivity, nearest first. Null sets no limit.
    title: Enrichment
    type: object
  Ensemble:
    additionalProperties: false
    properties:
      threshold: {default: 0.5, description: 'The lowest confidence of a mapping. Raise it for precision, lower it for recall.', maximum: 1, minimum: 0, type: number}
      broad_threshold: {default: 0.8, description: 'The lowest confidence of a broad or narrow match, if higher.', maximum: 1, minimum: 0, type: number}
      encoder: {default: builtin, description: 'What finds the candidates: a Hugging Face model''s name or folder, or `builtin`.', minLength: 1, type: string}
    title: Ensemble
    type: object
  Example:
    additionalProperties: false
    properties:
      source: {type: string}
      target: {type: string}
      through: {description: 'The ontology whose xrefs join the two, `shared UMLS ids` or `equal labels`.', type: string}
      split: {description: An ontology whose names are dealt to two copies., type: string}
      size: {description: How many of its classes to take., minimum: 1, type: integer}
      look_alikes: {description: The length of two lists of names that look alike., minimum: 1, type: integer}
      overlap: {default: 1, description: The share of the true pairs that keep both their classes., maximum: 1, minimum: 0, type: number}
      background:
        default: []
        items: {type: string}
        type: array
      traits:
        default: []
        items:
          enum: [one_scope, labels_one_side, labels_only, flat, terse, filler]
          type: string
        type: array
    title: Example
    type: object
  File:
    additionalProperties: false
    description: A file, which may be given as its `from` alone.
    properties:
      from: {description: 'A path, a URL, or an OBO Foundry id such as uberon or obo:uberon.obo.', minLength: 1, type: string}
      member: {description: The file to take from an archive., type: string}
      sha256: {description: The checksum of the decompressed content or archive member., pattern: '^[0-9a-fA-F]{64}$', type: string}
    required: [from]
    title: File
    type: [string, object]
  Kolyvakis:
    additionalProperties: false
    properties:
      t1: {default: 0.2, description: The greatest cosine distance of a mapping. Lower it for precision., maximum: 1, minimum: 0, type: number}
      t2: {default: 0.1, description: The greatest cosine distance between a mapping's codes in the autoencoder., maximum: 1, minimum: 0, type: number}
      terms:
        $ref: '#/$defs/Terms'
        default: {}
      vectors:
        $ref: '#/$defs/Vectors'
        default: {}
        description: The initial word vectors, from `word2vec` if it is given, or else `encoder`.
      scbow:
        $ref: '#/$defs/Scbow'
        default: {}
      wieting:
        $ref: '#/$defs/Wieting'
        default: {}
      dae:
        $ref: '#/$defs/Autoencoder'
        default: {}
    title: Kolyvakis
    type: object
  KolyvakisTables:
    additionalProperties: false
    properties:
      tasks:
        additionalProperties: {$ref: '#/$defs/PaperTask'}
        default: {}
        description: For each of the paper's tasks, ours with each of three sets of settings.
        propertyNames:
          enum: [MA-NCI, FMA-NCI, FMA-SNOMED]
        type: object
      authors:
        default: []
        description: Tasks on the authors' MA-NCI files, one for each seed.
        items: {type: string}
        type: array
      tuning: {description: 'A task to score at many thresholds, against its first background''s xrefs.', type: string}
    title: KolyvakisTables
    type: object
  Ontology:
    additionalProperties: false
    properties:
      from: {description: 'A path, a URL, or an OBO Foundry id such as uberon or obo:uberon.obo.', minLength: 1, type: string}
      member: {description: The file to take from an archive., type: string}
      sha256: {description: The checksum of the decompressed content or archive member., pattern: '^[0-9a-fA-F]{64}$', type: string}
      namespace:
        anyOf:
        - {minLength: 1, type: string}
        - items: {minLength: 1, type: string}
          type: array
        default: []
        description: Match only the classes with these prefixes or IRI beginnings, or all with "*". By default, those that the ontology does not import from another.
      branch:
        anyOf:
        - {minLength: 1, type: string}
        - {type: integer}
        - items:
            anyOf:
            - {minLength: 1, type: string}
            - {type: integer}
          type: array
        default: []
        description: Match only these classes (IRI, CURIE or label) with their subclasses and parts.
      vocabulary:
        anyOf:
        - {minLength: 1, type: string}
        - items: {minLength: 1, type: string}
          type: array
        default: []
        description: Of an OMOP, UMLS or FHIR release, read only these vocabularies, such as SNOMED or MSH. In OMOP, "standard" keeps only standard concepts.
      language: {default: en, description: 'The language of the names to match, as a tag such as en or pt-BR.', pattern: '^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$', type: string}
      synonyms:
        anyOf:
        - {minLength: 1, type: string}
        - items: {minLength: 1, type: string}
          type: array
        default: []
        description: Further properties (IRI, CURIE or local name) or table columns that hold synonyms.
      match_retired: {default: false, description: Treat retired classes that still have a name as live ones., type: boolean}
      term_on_each_line: {description: 'The file is a bare list of terms, as Kolyvakis et al. published theirs. The reference of two such lists is a table of pairs of terms.', type: boolean}
    required: [from]
    title: Ontology
    type: [string, object]
  PaperTask:
    additionalProperties: false
    properties:
      paper: {type: string}
      lexicons_only: {type: string}
      defaults: {type: string}
    required: [paper, lexicons_only, defaults]
    title: PaperTask
    type: object
  Paraphrases:
    additionalProperties: false
    properties:
      synonyms: {default: true, description: Use the synonyms of the two ontologies themselves., type: boolean}
      wordnet:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The folder with WordNet's data.noun, such as /usr/share/wordnet.
      conceptnet_dump: {$ref: '#/$defs/File', description: ConceptNet's file of assertions.}
      tables:
        default: []
        description: Tables without a header whose first two columns mean the same. All rows are used.
        items: {$ref: '#/$defs/File'}
        type: array
      online:
        default: []
        description: The web services to ask. They are sent the ontologies' names.
        items:
          enum: [conceptnet, babelnet, wikipedia]
          type: string
        type: array
      conceptnet:
        $ref: '#/$defs/ConceptNet'
        default: {}
      babelnet:
        $ref: '#/$defs/BabelNet'
        default: {}
        description: The key is read from the environment variable BABELNET_KEY.
      wikipedia:
        $ref: '#/$defs/Wikipedia'
        default: {}
    title: Paraphrases
    type: object
  Publish:
    additionalProperties: false
    properties:
      id: {description: The IRI under which you publish the set., pattern: '^[A-Za-z][A-Za-z0-9+.-]*:[^\s<>"]+$', type: string}
      license: {description: 'The URL of its licence, which mappings.sssom.tsv gets too.', pattern: '^[A-Za-z][A-Za-z0-9+.-]*:[^\s<>"]+$', type: string}
      title: {description: The set's title., type: string}
    title: Publish
    type: object
  Ranking:
    additionalProperties: false
    properties:
      equivalence: {$ref: '#/$defs/File', description: Candidates among which one is each source's equivalent.}
      subsumption: {$ref: '#/$defs/File', description: Candidates among which one is broader than the source.}
    title: Ranking
    type: object
  Scbow:
    additionalProperties: false
    properties:
      similarity_weight: {default: 1000000, description: κ_S of equation 2., minimum: 0, type: number}
      distillation_weight: {default: 1000, description: κ_LD of equation 2., minimum: 0, type: number}
      temperature: {default: 1, description: T of equation 5., exclusiveMinimum: 0, type: number}
      sharpness: {default: 5, description: 'A factor on the exponents of equation 5, which has none.', exclusiveMinimum: 0, type: number}
      limit_lengths: {default: true, description: Let no word's vector grow longer than it began. The paper lets them., type: boolean}
      negatives: {default: 20, description: 'n, the nearest terms that are negatives.', minimum: 1, type: integer}
      skipped_neighbours: {default: 1, description: 'n*, the very nearest terms, which may be matches and so are no negatives.', minimum: 0, type: integer}
      epochs: {default: 15, description: Adam steps on all pairs., minimum: 1, type: integer}
      learning_rate: {default: 0.03, exclusiveMinimum: 0, type: number}
      gradient_clip: {default: 1, description: The greatest norm of a gradient., exclusiveMinimum: 0, type: number}
    title: Scbow
    type: object
  Scorer:
    additionalProperties: false
    properties:
      examples:
        items: {$ref: '#/$defs/Example'}
        minItems: 1
        type: array
      general_model: {default: builtin, description: 'The Hugging Face model that the word vectors start from, or `builtin` for none.', minLength: 1, type: string}
      labels_only:
        default: []
        description: The ontologies whose synonyms are not to be trusted as exact.
        items: {type: string}
        type: array
      findings:
        default: []
        description: The ontologies of disorders and phenotypes. Empty means all.
        items: {type: string}
        type: array
      judge_pairs: {default: 1500000, description: How many pairs of names the judge is trained on., minimum: 1, type: integer}
    required: [examples]
    title: Scorer
    type: object
  Task:
    additionalProperties: false
    properties:
      source: {description: An ontology's name. A task has this or `terms`., type: string}
      target:
        anyOf:
        - {type: string}
        - items: {type: string}
          minItems: 1
          type: array
        description: An ontology's name. For `terms` it may be a list, the preferred one first.
      terms: {$ref: '#/$defs/File', description: 'Free-text terms to map: a text file, CSV, TSV or workbook.'}
      column:
        anyOf:
        - {minLength: 1, type: string}
        - {type: integer}
        description: The heading of the terms' column, or its number from 1.
      sheet:
        anyOf:
        - {minLength: 1, type: string}
        - {type: integer}
        description: The title of the workbook's sheet that holds the terms.
      background:
        default: []
        description: Names of ontologies whose synonyms may help.
        items: {type: string}
        type: array
      training: {$ref: '#/$defs/File', description: Known mappings to learn from. Evaluation leaves them out.}
      decisions:
        anyOf:
        - {minLength: 1, type: string}
        - items: {minLength: 1, type: string}
          type: array
        description: An SSSOM file of pairs accepted, rejected, or marked broad, narrow or close, or a list of such files. Each is only ever read, and may be named before it exists.
      audit: {$ref: '#/$defs/File', description: 'A published mapping set to check, as SSSOM or Alignment RDF; or the name of the task''s source or target, to check its xrefs.'}
      publish:
        $ref: '#/$defs/Publish'
        default: {}
        description: The header of reviewed.sssom.tsv.
      baseline: {$ref: '#/$defs/File', description: 'An alignment, or a snapshot''s folder, to list changes against. By default that is the result from before the last new release.'}
      optional: {default: false, description: Run this task only when `only` names it., type: boolean}
      settings:
        additionalProperties: true
        default: {}
        description: Any top-level settings, for this task alone.
        type: object
      reference: {$ref: '#/$defs/File', description: 'The right answers, as SSSOM, Alignment RDF or Bio-ML''s TSV. Only evaluation reads them.'}
      reference_join: {$ref: '#/$defs/File', description: A second mapping file with the same subjects as `reference`. The objects of both are paired through them.}
      ranking:
        $ref: '#/$defs/Ranking'
        default: {}
        description: Candidates for the methods to rank, as in Bio-ML's test.cands.tsv.
      partial: {default: false, description: 'The reference is incomplete, so a prediction with neither end in it is ignored.', type: boolean}
      classes_only: {default: false, description: 'The reference and submissions also pair properties, and such pairs are not scored.', type: boolean}
      group: {description: Tasks with the same group also get a row of their pooled counts., pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]*$', type: string}
      submissions:
        description: Other systems' alignments to score, by a name of your choice.
        patternProperties:
          ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/File'}
        type: object
    required: [target]
    title: Task
    type: object
  Terms:
    additionalProperties: false
    properties:
      synonyms: {default: true, description: Match a class by its closest name. The paper uses its label alone., type: boolean}
      normalise: {default: true, description: 'Even out plurals, ordinals and spelling, as `ensemble` does.', type: boolean}
      common_share: {default: 0.3, description: Drop a word that is in more than this share of an ontology's labels., maximum: 1, minimum: 0, type: number}
    title: Terms
    type: object
  Umls:
    additionalProperties: false
    properties:
      release: {$ref: '#/$defs/File', description: 'A local release, as a zip, a folder or MRCONSO.RRF alone.'}
      version: {description: 'A release to download, such as 2024AB, with the key in the environment variable UMLS_API_KEY. `release` comes first.', pattern: '^[0-9]{4}[Aa][A-Da-d]$', type: string}
      languages:
        default: [ENG]
        description: The languages of the names to keep.
        items: {type: string}
        minItems: 1
        type: array
      sources:
        default: []
        description: The vocabularies to keep, such as FMA and SNOMEDCT_US. Empty keeps all.
        items: {type: string}
        type: array
      excluded_sources:
        default: []
        description: The vocabularies to leave out.
        items: {type: string}
        type: array
      suppressed: {default: false, description: Keep obsolete and suppressed rows., type: boolean}
    title: Umls
    type: object
  Vectors:
    additionalProperties: false
    properties:
      word2vec: {$ref: '#/$defs/File', description: 'A word2vec file, text or binary.'}
      encoder: {default: builtin, description: 'A Hugging Face model''s name or folder, or `builtin` for random projections.', minLength: 1, type: string}
      dimensions: {default: 200, description: The size of an encoder's vectors. A word2vec file's keep theirs., minimum: 1, type: integer}
      rarity: {default: 0.75, description: Scale each vector by its word's inverse frequency to this power., minimum: 0, type: number}
    title: Vectors
    type: object
  Wieting:
    additionalProperties: false
    properties:
      margin: {default: 0.4, minimum: 0, type: number}
      pull: {default: 1.0e-06, description: The weight of the L2 pull to the initial vectors., minimum: 0, type: number}
      batch_size: {default: 100, minimum: 1, type: integer}
      epochs: {default: 5, minimum: 1, type: integer}
      learning_rate: {default: 0.05, description: Adagrad's., exclusiveMinimum: 0, type: number}
    title: Wieting
    type: object
  Wikipedia:
    additionalProperties: false
    properties:
      url: {default: 'https://en.wikipedia.org/w/api.php', pattern: '^https?://', type: string}
      requests_per_minute: {default: 120, exclusiveMinimum: 0, type: number}
      contact: {default: '', description: 'Your email address or URL, which Wikipedia requires.', pattern: '^[ -~]*$', type: string}
    title: Wikipedia
    type: object
additionalProperties: false
description: 'suture''s config: ontologies, tasks over them, and settings.'
properties:
  methods:
    default: [ensemble]
    description: The methods to run on each task.
    items: {type: string}
    minItems: 1
    type: array
  ensemble:
    $ref: '#/$defs/Ensemble'
    default: {}
  xrefs: {default: true, description: Use cross-references between the inputs as evidence. Benchmarks turn this off., type: boolean}
  one_to_one: {default: true, description: 'A second good partner is a close match. If false, it is exact.', type: boolean}
  exact_only: {default: false, description: 'Propose exact matches only: no close, broad or narrow ones.', type: boolean}
  repair: {default: true, description: Keep the mappings of `ensemble` that would make classes unsatisfiable out of alignment.rdf and bridge.owl., type: boolean}
  seed: {default: 0, description: The seed of all random choices., minimum: 0, type: integer}
  shards: {default: 1, description: Over how many jobs `ensemble` spreads its search and scoring. The result is the same., minimum: 1, type: integer}
  only:
    anyOf:
    - items: {type: string}
      type: array
    - {type: string}
    default: []
    description: Names of the tasks to run, as a list or separated by commas. Empty runs all that are not optional.
  mirror:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: A folder to search for a file with the right checksum before using the network.
  lock:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The sources.lock.yaml of an earlier run, whose files are then used again.
  obo_url: {default: 'https://purl.obolibrary.org/obo/', description: Where OBO Foundry ids are downloaded from., pattern: '^https?://', type: string}
  enrichment:
    $ref: '#/$defs/Enrichment'
    default: {}
    description: Making an ontology's implicit statements explicit, which the BioHAN methods do first.
  umls:
    $ref: '#/$defs/Umls'
    default: {}
    description: UMLS as a background for `ensemble` and the BioHAN methods. It is used if `release` or `version` is given.
  biohan:
    $ref: '#/$defs/Biohan'
    default: {}
    description: Settings of `biohan` and its variants.
  paraphrases:
    $ref: '#/$defs/Paraphrases'
    default: {}
    description: Where the methods of Kolyvakis et al. find paraphrases, besides a task's background.
  kolyvakis:
    $ref: '#/$defs/Kolyvakis'
    default: {}
    description: The methods of Kolyvakis et al. config/papers.yaml has the paper's values.
  kolyvakis_tables:
    $ref: '#/$defs/KolyvakisTables'
    default: {}
    description: The tasks behind the tables of Kolyvakis et al. See config/papers.yaml.
  scorer: {$ref: '#/$defs/Scorer', description: What the target `scorer` trains on. See config/scorer.yaml.}
  ontologies:
    default: {}
    description: The ontologies, by a name of your choice.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/Ontology'}
    type: object
  tasks:
    default: {}
    description: The pairs to align, by a name of your choice.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/Task'}
    type: object
title: WholeConfig
type: object
