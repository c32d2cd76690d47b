/** Measures waste, decides which waste becomes a finding, and gives advice for each finding. */
@NullMarked
package org.corehours.findings;

import org.jspecify.annotations.NullMarked;
