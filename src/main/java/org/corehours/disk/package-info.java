/** Files that hold personal data: closed to other users, and written whole or not at all. */
@NullMarked
package org.corehours.disk;

import org.jspecify.annotations.NullMarked;
