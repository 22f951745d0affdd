<?xml version="1.0" encoding="utf-8"?>
<rdf:RDF
  xmlns:oio="http://www.geneontology.org/formats/oboInOwl#"
  xmlns:obo="http://purl.obolibrary.org/obo/"
  xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
>
  <owl:Class rdf:about="http://purl.obolibrary.org/obo/ORG_5">
    <rdfs:label>chest pump</rdfs:label>
    <owl:deprecated rdf:datatype="http://www.w3.org/2001/XMLSchema#boolean">true</owl:deprecated>
    <obo:IAO_0100001 rdf:resource="http://purl.obolibrary.org/obo/ORG_2"/>
  </owl:Class>
  <owl:Axiom rdf:nodeID="nc4e94893e3744367b28e17018cf089d1b1">
    <owl:annotatedSource rdf:resource="http://purl.obolibrary.org/obo/ORG_2"/>
    <owl:annotatedProperty rdf:resource="http://www.geneontology.org/formats/oboInOwl#hasExactSynonym"/>
    <owl:annotatedTarget>cardium</owl:annotatedTarget>
    <oio:hasDbXref>PMID:1</oio:hasDbXref>
  </owl:Axiom>
  <owl:Class rdf:about="http://purl.obolibrary.org/obo/ORG_4">
    <rdfs:label>Löwe's valve</rdfs:label>
    <rdfs:subClassOf>
      <owl:Restriction rdf:nodeID="nc4e94893e3744367b28e17018cf089d1b3">
        <owl:onProperty rdf:resource="http://purl.obolibrary.org/obo/BFO_0000050"/>
        <owl:someValuesFrom rdf:resource="http://purl.obolibrary.org/obo/ORG_2"/>
      </owl:Restriction>
    </rdfs:subClassOf>
    <owl:equivalentClass>
      <owl:Class rdf:nodeID="nc4e94893e3744367b28e17018cf089d1b4">
        <owl:intersectionOf rdf:parseType="Collection">
          <rdf:Description rdf:about="http://purl.obolibrary.org/obo/ORG_1"/>
          <owl:Restriction rdf:nodeID="nc4e94893e3744367b28e17018cf089d1b5">
            <owl:onProperty rdf:resource="http://purl.obolibrary.org/obo/BFO_0000050"/>
            <owl:someValuesFrom rdf:resource="http://purl.obolibrary.org/obo/ORG_2"/>
          </owl:Restriction>
        </owl:intersectionOf>
      </owl:Class>
    </owl:equivalentClass>
  </owl:Class>
  <owl:Ontology rdf:about="http://purl.obolibrary.org/obo/org.owl">
    <owl:versionIRI rdf:resource="http://purl.obolibrary.org/obo/org/releases/2020-02-03/org.owl"/>
  </owl:Ontology>
  <owl:AnnotationProperty rdf:about="http://purl.obolibrary.org/obo/IAO_0100001"/>
  <owl:ObjectProperty rdf:about="http://purl.obolibrary.org/obo/BFO_0000050">
    <rdf:type rdf:resource="http://www.w3.org/2002/07/owl#TransitiveProperty"/>
    <rdfs:label>part of</rdfs:label>
  </owl:ObjectProperty>
  <owl:Class rdf:about="http://purl.obolibrary.org/obo/ORG_3">
    <rdfs:label>lung</rdfs:label>
    <oio:hasNarrowSynonym>left lung</oio:hasNarrowSynonym>
    <rdfs:subClassOf rdf:resource="http://purl.obolibrary.org/obo/ORG_1"/>
    <rdfs:subClassOf>
      <owl:Restriction rdf:nodeID="nc4e94893e3744367b28e17018cf089d1b2">
        <owl:onProperty rdf:resource="http://purl.obolibrary.org/obo/org#adjacent_to"/>
        <owl:someValuesFrom rdf:resource="http://purl.obolibrary.org/obo/ORG_2"/>
      </owl:Restriction>
    </rdfs:subClassOf>
  </owl:Class>
  <owl:Class rdf:about="http://purl.obolibrary.org/obo/ORG_2">
    <rdfs:label xml:lang="en">heart</rdfs:label>
    <rdfs:subClassOf rdf:resource="http://purl.obolibrary.org/obo/ORG_1"/>
    <owl:disjointWith rdf:resource="http://purl.obolibrary.org/obo/ORG_3"/>
    <obo:IAO_0000115>A hollow "pump"; it moves blood.</obo:IAO_0000115>
    <oio:hasExactSynonym>cardium</oio:hasExactSynonym>
    <oio:hasRelatedSynonym>ticker</oio:hasRelatedSynonym>
    <oio:hasBroadSynonym>pump</oio:hasBroadSynonym>
    <oio:hasDbXref>FMA:7088</oio:hasDbXref>
    <oio:hasAlternativeId>ORG:20</oio:hasAlternativeId>
  </owl:Class>
  <owl:Class rdf:about="http://purl.obolibrary.org/obo/ORG_1">
    <rdfs:label>organ</rdfs:label>
    <rdfs:subClassOf rdf:resource="http://www.w3.org/2002/07/owl#Thing"/>
  </owl:Class>
  <owl:ObjectProperty rdf:about="http://purl.obolibrary.org/obo/org#adjacent_to">
    <rdfs:label>adjacent to</rdfs:label>
  </owl:ObjectProperty>
</rdf:RDF>
