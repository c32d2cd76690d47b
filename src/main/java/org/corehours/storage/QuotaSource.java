package org.corehours.storage;

import java.util.List;

/** Somewhere to read quotas from, each subject once. It fails with exit code 1 where they cannot be had just now. */
interface QuotaSource {
    List<Quota> read();
}
