package org.corehours.settings;

import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.corehours.platform.Failure;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Refuses YAML aliases that refer to themselves, or that expand to too many values. The YAML library would hang while
 * merging them.
 */
final class Anchors {
    private static final int MOST_VALUES = 1_000_000;

    private final Path file;
    private final Set<Node> entered = Collections.newSetFromMap(new IdentityHashMap<>());
    private int values;

    private Anchors(Path file) {
        this.file = file;
    }

    static void requireFinite(Path file, @Nullable Node root) {
        if (root != null) {
            new Anchors(file).visit(root);
        }
    }

    private void visit(Node node) {
        if (!entered.add(node)) {
            throw problem(node, "the anchor &" + node.getAnchor() + " holds or merges itself");
        }
        if (++values > MOST_VALUES) {
            throw problem(node, "with its aliases, the file is over the limit of " + MOST_VALUES + " values");
        }
        if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                visit(entry.getKeyNode());
                visit(entry.getValueNode());
            }
        } else if (node instanceof SequenceNode list) {
            list.getValue().forEach(this::visit);
        }
        entered.remove(node);
    }

    private Failure problem(Node node, String text) {
        return Failure.badInput(file + ":" + (node.getStartMark().getLine() + 1) + ": " + text);
    }
}
