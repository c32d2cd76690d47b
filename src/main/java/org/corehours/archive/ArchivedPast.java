package org.corehours.archive;

import java.util.List;
import org.corehours.ledger.EarlierReleases;
import org.corehours.ledger.Gap;
import org.corehours.ledger.RecordedSponsors;

/** What the archive holds about some half months, besides their runs. All clusters have today's names. */
public record ArchivedPast(EarlierReleases history, RecordedSponsors sponsors, List<Gap> acceptedGaps) {}
