import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.semanticweb.elk.owlapi.ElkReasonerFactory;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/**
 * Arguments: two ontologies, then files of equivalences, each line two IRIs and a tab between.
 * Beside each such file, writes the classes that ELK finds unsatisfiable only because of it.
 */
public class Unsatisfiable {
    public static void main(String[] arguments) throws Exception {
        org.apache.log4j.Logger.getRootLogger().setLevel(org.apache.log4j.Level.OFF);
        Set<OWLAxiom> given = new HashSet<>();
        for (int i = 0; i < 2; i++) {
            given.addAll(OWLManager.createOWLOntologyManager()
                .loadOntologyFromOntologyDocument(new File(arguments[i])).getLogicalAxioms());
        }
        Set<OWLClass> excused = unsatisfiable(given);
        OWLDataFactory factory = OWLManager.getOWLDataFactory();
        for (int i = 2; i < arguments.length; i++) {
            Set<OWLAxiom> merged = new HashSet<>(given);
            for (String line : Files.readAllLines(Path.of(arguments[i]))) {
                String[] ends = line.split("\t");
                merged.add(factory.getOWLEquivalentClassesAxiom(
                    factory.getOWLClass(IRI.create(ends[0])),
                    factory.getOWLClass(IRI.create(ends[1]))));
            }
            Files.write(Path.of(arguments[i] + ".unsatisfiable"), unsatisfiable(merged).stream()
                .filter(found -> !excused.contains(found))
                .map(found -> found.getIRI().toString()).sorted().toList());
        }
    }

    static Set<OWLClass> unsatisfiable(Set<OWLAxiom> axioms) throws Exception {
        OWLOntology ontology = OWLManager.createOWLOntologyManager().createOntology(axioms);
        OWLReasoner elk = new ElkReasonerFactory().createReasoner(ontology);
        Set<OWLClass> found = elk.isConsistent()
            ? elk.getUnsatisfiableClasses().getEntitiesMinusBottom()
            : ontology.getClassesInSignature();
        elk.dispose();
        return found;
    }
}
