package org.corehours.usage;

/**
 * Whose group some hours belong to.
 *
 * @param id a NetID, or the name of a Slurm account that has no sponsor
 * @param isAccount such an account has a printed report, but is nobody to write to
 */
public record Sponsor(String id, boolean isAccount) implements Comparable<Sponsor> {

    public static Sponsor person(String netid) {
        return new Sponsor(netid, false);
    }

    public static Sponsor account(String name) {
        return new Sponsor(name, true);
    }

    @Override
    public int compareTo(Sponsor other) {
        int byId = id.compareTo(other.id);
        return byId != 0 ? byId : Boolean.compare(isAccount, other.isAccount);
    }
}
