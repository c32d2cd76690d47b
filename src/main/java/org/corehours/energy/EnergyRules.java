package org.corehours.energy;

import java.util.List;

/** A site's settings for energy. The first rule that matches a run applies to it. */
public record EnergyRules(Factors factors, List<PowerRule> watts) {}
