package org.corehours.energy;

/**
 * What turns the energy of the hardware into that of the data centre, and then into carbon.
 *
 * @param pue the data centre's energy, divided by that of its computers
 * @param source says where {@code gramsPerKwh} comes from
 */
public record Factors(double pue, double gramsPerKwh, String source) {}
