/** Writes files that hold personal data. Other users cannot read them, and each is written whole or not at all. */
@NullMarked
package org.corehours.disk;

import org.jspecify.annotations.NullMarked;
