"""What the statements of a file come to: names, edges, axioms, and the classes to match."""

import pytest

from helpers import run_workflow
from ontology.samples import PREFIXES, axioms, converted, edges, ids, names, rdf_xml, read
from suture.core.errors import SutureError
from suture.ontology.imports import likely_files
from suture.ontology.model import Ontology
from suture.ontology.vocabulary import means_part_of


@pytest.fixture
def turtle(tmp_path):
    return lambda text, **settings: read(tmp_path, PREFIXES + text, **settings)


def some(relation, filler):
    return f"[ a owl:Restriction ; owl:onProperty {relation} ; owl:someValuesFrom {filler} ]"


def test_the_iri_picks_the_label_or_is_a_name_itself(turtle):
    found = turtle("""
        :Base_of_heart a owl:Class ; rdfs:label "Apex", "Base of heart", "Basis cordis"@lat .
        :Windpipe a owl:Class ; rdfs:label "trachea" .
        :LeftAtrium a owl:Class . :Rib3 a owl:Class . :Sj%C3%B6gren_syndrome a owl:Class .
        :Orphanet_12345 a owl:Class ; rdfs:label "lung" .
        :fma7088 a owl:Class . :C12 a owl:Class . :R8xKq2mZpLw4NbVtYcDefGh a owl:Class .""")
    assert names(found) == {
        "Base_of_heart": {"Base of heart": "label", "Apex": "exact", "Basis cordis": "related"},
        "Windpipe": {"trachea": "label", "Windpipe": "local"},
        "LeftAtrium": {"LeftAtrium": "label"},
        "Rib3": {"Rib3": "label"},
        "Sj%C3%B6gren_syndrome": {"Sjögren syndrome": "label"},
        "Orphanet_12345": {"lung": "label"},
    }
    assert found.about["skipped"] == {"classes with no name": 3}


def test_numbered_iris_are_not_names(turtle):
    found = turtle(
        ':term1 a owl:Class ; rdfs:label "rib" . :term2 a owl:Class ; rdfs:label "hip" .'
    )
    assert found.names["text"].tolist() == ["rib", "hip"]


def test_languages(turtle, caplog):
    text = """:C1 a owl:Class ; rdfs:label "Herz"@de, "heart"@en-GB, "cœur"@fr, "cor"@la .
              :C2 a owl:Class ; rdfs:label "Lunge"@de-AT ."""
    lung = {"Lunge": "label"}
    assert names(turtle(text)) == {"C1": {"heart": "label", "cor": "related"}, "C2": lung}
    assert names(turtle(text, language="DE")) == {"C1": {"Herz": "label"}, "C2": lung}
    assert not caplog.messages
    turtle(text, language="ja")
    assert "Set its `language`" in caplog.text


def test_names_held_by_linked_nodes_and_thesauri(turtle):
    found = turtle("""
        :C1 a owl:Class ; rdfs:label "heart" ; oio:hasRelatedSynonym :n1 ; oio:hasDefinition :n2 .
        :n1 a oio:Synonym ; rdfs:label "cor" . :n2 rdfs:label "A pump." . oio:Synonym a owl:Class .
        :C2 a skos:Concept ; xl:prefLabel [ xl:literalForm "lung"@en ] ; xl:altLabel :n3 .
        :n3 a xl:Label ; xl:literalForm "pulmo" .
        :C3 a skos:Concept ; skos:prefLabel "organ" ; skos:hiddenLabel "orgen" ; skos:narrower :C2 .
        :C4 a rdfs:Class ; rdfs:label "rib" ; skos:broader :C3 .""")
    assert names(found) == {
        "C1": {"heart": "label", "cor": "related"},
        "C2": {"lung": "label", "pulmo": "exact"},
        "C3": {"organ": "label", "orgen": "related"},
        "C4": {"rib": "label"},
    }
    assert found.classes["definition"].tolist() == ["A pump.", "", "", ""]
    assert edges(found) == {("C2", "is_a", "C3", True), ("C4", "is_a", "C3", True)}


def test_ncit_and_fma(turtle):
    found = turtle("""
        @prefix n: <http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#> .
        @prefix fma: <http://purl.org/sig/ont/fma/> .
        n:C1 a owl:Class ; rdfs:label "Heart Organ" ; n:P108 "Heart" ; n:P97 "A pump." ;
            n:P90 "<x:ComplexTerm><x:term-name>Cor &amp; co</x:term-name></x:ComplexTerm>" .
        n:C2 a owl:Class ; n:P108 "Lung" ; n:P310 "Retired_Concept" .
        n:C3 a owl:Class ; n:P108 "Dropsy" ; n:P310 "Obsolete_Concept" .
        fma:fma7088 a owl:Class ; fma:preferred_name "Rib" ; fma:synonym "Costa" .""")
    assert names(found)["C1"] == {"Heart": "label", "Heart Organ": "exact", "Cor & co": "exact"}
    assert names(found)["fma7088"] == {"Rib": "label", "Costa": "exact"}
    assert ids(found) == {"C1", "C3", "fma7088"}


def test_snomed_ct(tmp_path):
    found = read(
        tmp_path,
        """Prefix(:=<http://snomed.info/id/>) Ontology(<http://snomed.info/sct/1>
        AnnotationAssertion(rdfs:label :11 "Swelling of heart (acute) (disorder)"@en)
        AnnotationAssertion(skos:prefLabel :11 "Heart swelling"@en-us)
        AnnotationAssertion(skos:altLabel :11 "Big heart (acute)"@en)
        EquivalentClasses(:11 ObjectIntersectionOf(:12 ObjectSomeValuesFrom(:609096000
            ObjectIntersectionOf(ObjectSomeValuesFrom(:21 :13)
                ObjectSomeValuesFrom(:22 :14))))))""",
    )
    synonyms = {"Swelling of heart (acute)": "exact", "Big heart (acute)": "exact"}
    assert names(found) == {"11": {"Heart swelling": "label", **synonyms}}
    expected = {("11", "is_a", "12"), ("11", "21", "13"), ("11", "22", "14")}
    assert edges(found) == {(*edge, False) for edge in expected}


def test_extra_synonym_properties(turtle):
    text = ':C1 a owl:Class ; rdfs:label "heart" ; :layTerm "ticker" .'
    assert turtle(text).about["unread_properties"] == {"http://example.org/s#layTerm": 1}
    for given in ("layTerm", ":layTerm", "http://example.org/s#layTerm"):
        assert names(turtle(text, synonyms=given))["C1"]["ticker"] == "exact"
    with pytest.raises(SutureError, match=r"no property 'lay_term'.*layTerm"):
        turtle(text, synonyms=["lay_term"])


def test_part_of_is_known_by_its_name():
    for name in ("partOf", "UNDEFINED_part_of", "Is_Physical_Part_Of", "regional-part-of"):
        assert means_part_of(f"http://example.org/{name}")
    for name in ("has_part", "develops_from_part_of", "counterpart_of", "notPartOf"):
        assert not means_part_of(f"http://example.org/{name}")
    assert means_part_of("http://example.org/R1", "part of")


@pytest.mark.parametrize("syntax", ["turtle", "ofn", "owx"])
def test_expressions_and_axioms(tmp_path, syntax):
    text = f"""
        :p a owl:ObjectProperty, owl:SymmetricProperty ; rdfs:subPropertyOf :q ; rdfs:domain :A ;
            rdfs:range [ a owl:Class ; owl:unionOf (:A :B) ] .
        :q a owl:ObjectProperty .
        :A a owl:Class ; owl:disjointUnionOf (:B :C) .
        :B a owl:Class ; rdfs:subClassOf [ a owl:Class ; owl:complementOf :F ] ,
            [ a owl:Restriction ; owl:onProperty :p ; owl:allValuesFrom :D ] .
        :C a owl:Class ; owl:equivalentClass [ a owl:Class ; owl:intersectionOf (:D :E) ] .
        :D a owl:Class ; rdfs:subClassOf {some(":p", some(":q", ":A"))} .
        :E a owl:Class . :F a owl:Class . :G a owl:Class ; owl:equivalentClass :F .
        :x a owl:NamedIndividual, :A ; :p :y . :y a owl:NamedIndividual, :B ."""
    found = read(tmp_path, converted(PREFIXES + text, syntax))
    assert edges(found) == {
        ("C", "is_a", "D", False),
        ("C", "is_a", "E", False),
        ("p", "is_a", "q", True),
    }
    expected = """p symmetric, p sub_property q, p domain A, p range_member A B, A union B C,
        B disjoint C F, C intersection D E, F equivalent G,
        x instance_of A, y instance_of B, x p y"""
    assert axioms(found) == {tuple(axiom.split()) for axiom in expected.split(",")}


def test_disjoint_groups(tmp_path):
    for content in (
        PREFIXES + ":Rib a owl:Class . [] a owl:AllDisjointClasses ; owl:members (:C :B :A) .",
        "Ontology(Declaration(Class(<#Rib>)) DisjointClasses(<#C> <#B> <#A>))",
    ):
        assert axioms(read(tmp_path, content)) == {("A", "all_disjoint", "A", "B", "C")}


def test_containers_and_collections_are_flattened(turtle):
    found = turtle("""
        :A a owl:Class . :y a :A . :z a owl:NamedIndividual .
        :x a :A ; :near (:y :z) ; :far [ a rdf:Bag ; rdf:_1 :y ; rdf:_2 :z ] .
        :state rdfs:range [ owl:oneOf ("Gas" "Solid") ] .""")
    assert axioms(found) >= {
        ("x", "near", "y", "z"),
        ("x", "far", "y", "z"),
        ("state", "range_member", "Gas", "Solid"),
    }


def test_cycles_and_very_deep_hierarchies(turtle):
    chain = "".join(f":C{n} rdfs:subClassOf :C{(n + 1) % 5000} ." for n in range(5000))
    found = turtle(chain + ':C0 rdfs:label "root" ; rdfs:subClassOf :C0 .', branch="root")
    assert len(found.edges) == 5000
    assert found.about["skipped"]["edges from a class to itself"] == 1
    assert "classes outside the chosen branch" not in found.about["skipped"]


@pytest.mark.parametrize(
    "mark",
    [
        'rdfs:label "rib" ; owl:deprecated true',
        'rdfs:label "rib" ; owl:deprecated "1"',
        'rdfs:label "rib" ; a owl:DeprecatedClass',
        'rdfs:label "rib" ; rdfs:subClassOf oio:ObsoleteClass',
        'rdfs:label "rib" ; rdfs:subClassOf :C8 . :C8 rdfs:subClassOf :Retired_Concepts',
        'rdfs:label "rib" ; rdfs:subClassOf :C8 . :C8 rdfs:label "obsolete_class"',
        'rdfs:label "rib" ; <http://purl.org/dc/terms/isReplacedBy> :C1',
        'rdfs:label "obsolete rib"',
        'rdfs:label "OBSOLETE: rib"',
        'rdfs:label "rib (obsolete)"',
    ],
)
def test_retired_classes(turtle, mark):
    text = f':C1 a owl:Class ; rdfs:label "rib" ; owl:deprecated false . :C2 a owl:Class ; {mark} .'
    assert ids(turtle(text)) == {"C1"}
    assert "C2" in ids(turtle(text), "retired") & ids(turtle(text, match_retired=True))


def test_a_retired_person_is_a_live_class(turtle):
    assert ids(turtle(":Retired_early rdfs:subClassOf :Retired .")) == {"Retired", "Retired_early"}


def test_classes_that_a_benchmark_leaves_out_are_passed_on(turtle):
    flag = "<http://oaei.ontologymatching.org/bio-ml/ann/use_in_alignment>"
    found = turtle(f':Rib a owl:Class ; {flag} "False" . :Hip a owl:Class ; {flag} true .')
    assert found.about["not_for_alignment"] == ["http://example.org/s#Rib"]


def obo(*terms):
    return "ontology: ex\n" + "".join(f"[Term]\nname: a term\nid: {term}\n" for term in terms)


def test_merged_imports_are_context_but_a_second_namespace_is_content(tmp_path):
    merged = obo("EX:1\nrelationship: starts_at STAGE:1", "STAGE:1", "GO:1", "MORE:1\nis_a: EX:1")
    assert ids(read(tmp_path, merged)) == {"EX_1", "MORE_1"}
    assert ids(read(tmp_path, merged, namespace=["go", "STAGE:"])) == {"GO_1", "STAGE_1"}
    assert len(ids(read(tmp_path, merged, namespace="*"))) == 4
    assert ids(read(tmp_path, obo("EX:1\nis_a: TOP:1", "TOP:1"))) == {"EX_1", "TOP_1"}
    with pytest.raises(SutureError, match=r"namespace 'XE'\. Choose from: .*EX_"):
        read(tmp_path, merged, namespace="XE")


def test_a_branch_holds_subclasses_and_parts_but_no_imports(tmp_path):
    text = obo(
        "EX:1", "EX:2\nis_a: EX:1", "EX:3\nrelationship: part_of EX:2", "EX:4", "CL:5\nis_a: EX:1"
    )
    assert ids(read(tmp_path, text, branch="EX:1")) == {"EX_1", "EX_2", "EX_3"}
    assert ids(read(tmp_path, text, branch="CL:5")) == {"CL_5"}
    for branch, cause in (("EX:9", "is not a class"), ("a term", "could be")):
        with pytest.raises(SutureError, match=cause):
            read(tmp_path, text, branch=branch)


IMPORTER = rdf_xml("""
    <owl:Ontology rdf:about="http://example.org/s">
      <owl:imports rdf:resource="http://example.invalid/top"/>
      <owl:imports rdf:resource="http://example.invalid/module.ttl"/>
      <owl:imports rdf:resource="http://example.invalid/gone.owl"/>
    </owl:Ontology>
    <owl:Class rdf:about="#Lung"><rdfs:subClassOf rdf:resource="http://top.org/T1"/></owl:Class>""")


def write_imports(folder):
    (folder / "my imports").mkdir()
    (folder / "my imports/upper.owl").write_text(
        PREFIXES + '<http://top.org/T1> a owl:Class ; rdfs:label "organ" .'
    )
    (folder / "catalog-v001.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group>'
        '<uri name="http://example.invalid/top" uri="my%20imports/upper.owl"/></group></catalog>'
    )
    (folder / "module.ttl").write_text(
        PREFIXES + ":module owl:imports <http://example.org/s>, :module.ttl . :Rib a owl:Class ."
    )


def test_imports_resolve_locally(tmp_path, caplog):
    write_imports(tmp_path)
    found = read(tmp_path, IMPORTER)
    assert (ids(found), names(found)["T1"]) == ({"Lung", "Rib"}, {"organ": "label"})
    assert "http://example.invalid/gone.owl" in found.about["missing_imports"]
    assert "skipped the import http://example.invalid/gone.owl" in caplog.text
    assert [file.name for file in likely_files(tmp_path / "sample.owl")] == [
        "upper.owl",
        "module.ttl",
    ]


def test_an_import_is_seen_wherever_the_file_describes_its_ontology(tmp_path):
    classes = "".join(f":C{number} a owl:Class .\n" for number in range(40_000))
    header = ": a owl:Ontology ; owl:imports <http://example.org/module.ttl> .\n"
    (tmp_path / "module.ttl").write_text(PREFIXES)
    (tmp_path / "main.ttl").write_text(PREFIXES + classes + header + classes)
    assert [file.name for file in likely_files(tmp_path / "main.ttl")] == ["module.ttl"]


def test_the_workflow_passes_settings_and_rereads_a_changed_import(tmp_path):
    write_imports(tmp_path)
    (tmp_path / "côté a.owl").write_text(IMPORTER)
    config = {
        "ontologies": {"a": {"from": "côté a.owl", "namespace": "*"}},
        "tasks": {"t": {"source": "a", "target": "a"}},
    }
    for name in ("Rib", "Hip"):
        (tmp_path / "module.ttl").write_text(f"{PREFIXES}:{name} a owl:Class .")
        run = run_workflow(tmp_path, "work/ontologies/a", config=config)
        assert run.returncode == 0, run.stdout
        assert ids(Ontology.load(tmp_path / "work/ontologies/a")) == {"Lung", "T1", name}


def test_the_title_and_the_names_in_other_languages_are_kept(turtle):
    found = turtle("""
        : a owl:Ontology ; <http://purl.org/dc/terms/title> "Organs" .
        :C1 a owl:Class ; rdfs:label "heart"@en, "Herz"@de-AT ; oio:hasBroadSynonym "Pumpe"@de .""")
    assert found.translations.to_numpy().tolist() == [[0, "Herz", "de"]]
    assert (found.about["title"], found.about["file"]) == ("Organs", "sample.owl")


@pytest.mark.parametrize(
    ("qualifiers", "exists"),
    [
        ('cardinality="0"', False),
        ("all_only=true", False),
        ('source="x", maxCardinality="2"', False),
        ('minCardinality="0"', False),
        ('cardinality="2"', True),
        ('minCardinality="1", maxCardinality="2"', True),
        ('all_only="true", all_some="true"', True),
        ('all_only="false"', True),
    ],
)
def test_an_obo_relationship_is_an_edge_only_if_something_must_exist(tmp_path, qualifiers, exists):
    found = read(
        tmp_path,
        f"[Term]\nid: A:1\nname: cell\nrelationship: part_of A:2 {{{qualifiers}}} ! c\n"
        "[Term]\nid: A:3\nname: rod\nintersection_of: A:1\nintersection_of: A:2\n"
        f"intersection_of: part_of A:2 {{{qualifiers}}}\n[Term]\nid: A:2\nname: eye\n",
    )
    assert (found.edges["relation"] == "part_of").sum() == 2 * exists
    assert "intersection" not in set(found.axioms["kind"])
