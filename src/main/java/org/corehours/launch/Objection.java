package org.corehours.launch;

/** Why one safeguard refuses. */
public record Objection(Safeguard safeguard, String reason) {}
