properties:
  tasks:
    additionalProperties:
      properties:
        baseline:
          description: >-
            An alignment, or a snapshot's folder, to list changes against.
            By default that is the result from before the last new release.
          $ref: "#/$defs/file"
