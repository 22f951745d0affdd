# Rules that train, encode or search. Conda picks the CUDA build of pytorch where it finds a driver.
# On a submit node that has none, set CONDA_OVERRIDE_CUDA to the compute nodes' CUDA version.
channels: [conda-forge]
dependencies:
  - python=3.11
  - numpy=2.4.6
  - openpyxl=3.1.5
  - pandas=3.0.6
  - py-xgboost=3.2.0=cpu*
  - pyarrow=25.0.0
  - pytorch=2.13.0
  - pyyaml=6.0.3
  - rapidfuzz=3.14.6
  - safetensors=0.8.0
  - scipy=1.17.1
  - tqdm=4.70.1
  - transformers=5.17.0
