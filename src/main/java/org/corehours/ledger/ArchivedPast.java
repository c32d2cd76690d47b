package org.corehours.ledger;

import java.util.List;
import java.util.function.UnaryOperator;

/** What the archive holds about some half months, besides their runs. All clusters have today's names. */
public record ArchivedPast(
        UnaryOperator<HalfMonth> withEarlierHistory, RecordedSponsors sponsors, List<Gap> acceptedGaps) {}
