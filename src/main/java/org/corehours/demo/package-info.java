/** The invented centre of {@code corehours demo}. Its jobs are made from a seed, so they are the same on every machine. */
@NullMarked
package org.corehours.demo;

import org.jspecify.annotations.NullMarked;
