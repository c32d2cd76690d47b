/** Reads site.yml into validated records. */
@NullMarked
package org.corehours.settings;

import org.jspecify.annotations.NullMarked;
