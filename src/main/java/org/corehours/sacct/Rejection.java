package org.corehours.sacct;

/** A record that cannot be read. */
record Rejection(String file, long line, String cause) implements Piece {
    @Override
    public String toString() {
        return file + ":" + line + ": " + cause;
    }
}
