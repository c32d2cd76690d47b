package org.corehours.quotas;

import java.util.List;

/**
 * A source of quotas, which gives each subject once. It fails with exit code 1 if the quotas are not available at the
 * moment.
 */
interface QuotaSource {
    List<Quota> read();
}
