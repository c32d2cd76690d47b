package org.corehours.app;

/** The places of options in {@code --help}. An everyday option has no place of its own, and so comes first. */
final class HelpOrder {
    static final int OCCASIONAL = 100;
    static final int RARE = 200;

    private HelpOrder() {}
}
