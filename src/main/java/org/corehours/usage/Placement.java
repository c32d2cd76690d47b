package org.corehours.usage;

/**
 * Where a run was, and what Slurm recorded about its nodes.
 *
 * @param nodeList the nodes in Slurm's short form, such as {@code c[01-04]}; it is empty if the export lacks them
 * @param failedNode the node that Slurm blames for a NODE_FAIL; it is empty if Slurm names none
 * @param joules the energy of the run's whole nodes; it is 0 if Slurm measured none
 */
public record Placement(String nodeList, String failedNode, long joules) {

    /** Takes what this lacks from another record of the same run. */
    public Placement completedBy(Placement other) {
        return new Placement(
                nodeList.isEmpty() ? other.nodeList : nodeList,
                failedNode.isEmpty() ? other.failedNode : failedNode,
                joules > 0 ? joules : other.joules);
    }
}
