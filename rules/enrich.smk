include: "encoders.smk"
