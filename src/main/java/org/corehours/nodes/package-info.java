/** The nodes that failed, and the test for nodes on which jobs fail too often. */
@NullMarked
package org.corehours.nodes;

import org.jspecify.annotations.NullMarked;
