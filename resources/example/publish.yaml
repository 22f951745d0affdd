tasks:
  match:
    publish:
      id: https://example.org/mouse-human.sssom.tsv
      title: Mouse to human anatomy
      license: https://creativecommons.org/publicdomain/zero/1.0/
