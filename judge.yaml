# The configuration of `judge`. Every key may be left out; docs/configuration.md lists them all.
version: 1
problem: card-pairs

# With the same seed, `judge gen` writes the same bytes.
seed: 72415

limits:
  time: 10s # CPU time for one case. Typical Python needs 2 s for six pairs.
  memory: 512MiB
  output: 16MiB
  processes: false # Whether a submission may start other processes.

# `judge gen` writes each group to cases/NAME/. A group's cases share its points equally, unless it
# says `scoring: all`.
groups:
  # The statement's two examples.
  - name: sample
    source: samples
    points: 0

  - name: random
    source: random
    count: 10
    pairs: 1-6
    points: 20

  # Boards chosen to catch every known fault, and to need every kind of move.
  - name: adversarial
    source: mined
    count: 80
    max_six_pairs: 11
    points: 70

  # Labels other than 1..k: valid by the statement, and fatal to many solutions.
  - name: sparse-labels
    source: random
    labels: gapped
    count: 8
    pairs: 1-4
    points: 10

  # To list boards of your own, as `judge stress --save` does:
  # - name: mine
  #   source: listed
  #   boards: ["0001/0000/0100/0000 @1,2"]

# `judge check` expects each file in accepted/, wrong_answer/ and so on to get that verdict.
submissions: examples/submissions

# To change a language, or to add one:
# languages:
#   python: { time_factor: 2 }
#   ruby: { endings: [rb], run: "ruby {source}" }
