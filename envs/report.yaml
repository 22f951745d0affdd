# Rules that draw.
channels: [conda-forge]
dependencies:
  - python=3.11
  - jinja2=3.1.6
  - matplotlib-base=3.11.2
  - numpy=2.4.6
  - openpyxl=3.1.5
  - pandas=3.0.6
  - pyarrow=25.0.0
  - pyyaml=6.0.3
  - tqdm=4.70.1
