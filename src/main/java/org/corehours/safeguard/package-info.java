/** The checks that keep a wrong or untimely mailing from going out. */
@NullMarked
package org.corehours.safeguard;

import org.jspecify.annotations.NullMarked;
