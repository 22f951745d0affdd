"""The table of scored candidates that every method ends in, and what selection makes of them.

It has one row for each pair:

    source, target    row numbers of the two classes or properties
    predicate         the likeliest relation, as a SKOS CURIE: exact, broad or narrow; for a term
                      also close, and related, which is never published
    confidence        0 to 1, that this relation holds
    justification     a semapv CURIE
    evidence          the reason in words; may be empty for a very unlikely pair
    shareable         optional: an exact pair that is a good second partner where a rival wins
    outlier           optional: the pair is dropped after the marriage

Once judged, it also has:

    decision          the curators' verdict, or ""
    ruled_out         suture may not propose the pair: a decision forbids it, or no method found it
    proposed          suture takes the pair for exact, whatever curators have accepted
    second_partner    a class of the pair has a better exact partner
    status            one of the statuses below
    relation          the predicate under which the pair is published, or ""
    final_confidence  the confidence as published: 1 if curated, and lower after a conflict
    conflict, axiom   the contradiction that the pair causes, and the disjointness behind it
    note              why the pair was demoted, or what the curators disagree about
"""

PAIR = ["source", "target"]
# The columns of judged pairs that the files and the report are written from.
SHOWN = (
    *(*PAIR, "predicate", "evidence", "decision", "ruled_out", "second_partner", "status"),
    *("relation", "confidence", "final_confidence", "conflict", "axiom", "note"),
)

# An exact match that is safe to merge, or that a curator accepted.
MAPPED = "mapped"
# An exact match that makes a class unsatisfiable. It is published if it is still likely.
INCOHERENT = "incoherent"
# Published as close, broad or narrow, or with a curator's other predicate.
INEXACT = "inexact"
# It would be exact, but a curator accepted another partner for one of its classes.
DEMOTED = "demoted"
# Also the `decision` of such a pair.
DISPUTED = "disputed"
RULED_OUT = "ruled_out"
LOST_TO_RIVAL = "lost_to_rival"
OUTLIER = "outlier"
BELOW_THRESHOLD = "below_threshold"

ACCEPTED = "accepted"
REJECTED = "rejected"
