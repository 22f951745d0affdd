# The files behind each task's results. Give this file as `lock` to use them again.
coded:
  source:
    from: ward.csv
    sha256: 406aa56e2a9a325d67ede3a86df331900258cc0d509b120f841e3fd72d7b6101
    ontology: ward
  target:
    from: atlas.csv
    sha256: 506de710dcd5d27a8d5036086318dc373d259691292d8c3998e4384d44627677
    ontology: atlas
