package org.corehours.findings;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.EndState;
import org.corehours.usage.NetId;
import org.corehours.usage.Run;
import org.corehours.usage.RunCollector;
import org.jspecify.annotations.Nullable;

/** Counts the failures of each node, and collects the runs for the {@link SuspectSearch}. */
public final class NodeCollector implements RunCollector {
    /** A cloud can give every job a node with a new name. Beyond this many names, nothing is said about nodes. */
    static final int MOST_NODES = 200_000;

    private record Name(String cluster, String node) {}

    private static final class Node {
        final int number;

        @Nullable
        Outages outages;

        boolean hadFailedJob;

        Node(int number) {
            this.number = number;
        }
    }

    private final long periodEnd;
    private final Map<Name, Node> nodes = new HashMap<>();
    private final Map<SuspectSearch.Owner, Integer> owners = new LinkedHashMap<>();
    private Trials trials;
    private long cpuSecondsLost;
    private long unblamedJobs;
    private boolean hasNodeLists;
    private boolean lacksStates;
    private boolean hasTooManyNodes;
    private @Nullable NodeFigures figures;

    public NodeCollector(CountingRules rules) {
        this(rules, Trials.MOST_RUNS);
    }

    NodeCollector(CountingRules rules, int mostRuns) {
        this.periodEnd = rules.period().endSecond(rules.zone());
        this.trials = new Trials(mostRuns);
    }

    @Override
    public void add(CountedRun counted) {
        Run run = counted.run();
        lacksStates |= run.state().isEmpty();
        if (run.state().isEmpty() || hasTooManyNodes) {
            return;
        }
        hasNodeLists =
                hasNodeLists || !HostList.expand(run.placement().nodeList()).isEmpty();
        if (run.endState() == EndState.NODE_FAIL) {
            addNodeFailure(counted);
        } else if (run.nodes() == 1
                && endsInPeriod(run)
                && (run.endState() == EndState.FAILED || run.state().equalsIgnoreCase("COMPLETED"))) {
            HostList.onlyNode(run.placement().nodeList()).ifPresent(name -> addTrial(counted, node(run, name)));
        }
    }

    /** A run's hours are spread over its periods, but its outcome counts only in the period in which it ended. */
    private boolean endsInPeriod(Run run) {
        return run.finish() <= periodEnd;
    }

    private void addNodeFailure(CountedRun counted) {
        Run run = counted.run();
        cpuSecondsLost += counted.part().amounts().cpu();
        Optional<String> blamed = Blame.nodeOf(run);
        if (blamed.isEmpty()) {
            unblamedJobs += endsInPeriod(run) ? 1 : 0;
            return;
        }
        Node node = node(run, blamed.get());
        Outages outages = Objects.requireNonNullElseGet(node.outages, Outages::new);
        node.outages = outages;
        outages.addLost(counted.part().amounts().cpu());
        if (endsInPeriod(run)) {
            outages.addDeath(run.finish(), new FailedJob(run.slurmCluster(), run.id()));
        }
    }

    private void addTrial(CountedRun counted, Node node) {
        Run run = counted.run();
        boolean failed = run.endState() == EndState.FAILED;
        node.hadFailedJob |= failed;
        // Runs without a user's name could be anyone's, so they can be neither a batch nor a vote.
        if (!run.key().netid().equals(NetId.UNKNOWN)) {
            int owner = owners.computeIfAbsent(
                    new SuspectSearch.Owner(run.key().netid(), run.slurmCluster()), absent -> owners.size());
            trials.add(Batches.hashOf(counted), owner, node.number, run.start(), failed, Batches.packed(run.id()));
        }
    }

    private Node node(Run run, String name) {
        Node node = nodes.computeIfAbsent(new Name(run.key().cluster(), name), absent -> new Node(nodes.size()));
        hasTooManyNodes |= nodes.size() > MOST_NODES;
        return node;
    }

    /** Runs the test, and then lets go of the runs. */
    @Override
    public void finish() {
        if (hasNodeLists && !hasTooManyNodes && figures == null) {
            trials.prune();
            Map<Integer, Votes.Result> results = new SuspectSearch(trials, List.copyOf(owners.keySet())).results();
            List<NodeRow> rows = nodes.entrySet().stream()
                    .filter(each -> each.getValue().hadFailedJob || each.getValue().outages != null)
                    .map(each -> row(
                            each.getKey(),
                            Objects.requireNonNullElseGet(each.getValue().outages, Outages::new),
                            results.getOrDefault(each.getValue().number, Votes.Result.UNTESTED)))
                    .sorted(Comparator.comparing(NodeRow::cluster).thenComparing(NodeRow::node))
                    .toList();
            figures = new NodeFigures(rows, cpuSecondsLost, unblamedJobs, lacksStates, trials.isSample());
        }
        trials = new Trials(1);
        nodes.clear();
        owners.clear();
    }

    private static NodeRow row(Name name, Outages outages, Votes.Result votes) {
        return new NodeRow(
                name.cluster(),
                name.node(),
                outages.failures(),
                outages.jobs(),
                outages.cpuSeconds(),
                votes.usersTested(),
                votes.usersFailed(),
                votes.expected(),
                votes.suspect(),
                Stream.concat(outages.latestJobs().stream(), votes.jobs().stream())
                        .toList());
    }

    /** The result is empty if no run has both a NodeList and a State, or if there are too many nodes. */
    public Optional<NodeFigures> figures() {
        return Optional.ofNullable(figures);
    }

    public Optional<String> warning() {
        return hasTooManyNodes
                ? Optional.of("the jobs ran on more than " + MOST_NODES
                        + " differently named nodes, so the nodes are not tested and nodes.csv is not written")
                : Optional.empty();
    }
}
