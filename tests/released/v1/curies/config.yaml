ontologies:
  ward: ward.csv
  atlas: atlas.csv
tasks:
  coded:
    source: ward
    target: atlas
    decisions: decisions.tsv
methods: [exact]
