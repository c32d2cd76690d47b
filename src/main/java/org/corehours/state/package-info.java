/** The state folder of a base path: its lock, and its H2 database. */
@NullMarked
package org.corehours.state;

import org.jspecify.annotations.NullMarked;
