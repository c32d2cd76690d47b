/** Manages the state folder of a base path, with its lock and its H2 database. */
@NullMarked
package org.corehours.state;

import org.jspecify.annotations.NullMarked;
