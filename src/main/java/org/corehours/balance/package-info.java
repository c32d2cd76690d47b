/** The balances of allocations, their JSON file, and {@code corehours balance}. It starts neither Spring nor H2. */
@NullMarked
package org.corehours.balance;

import org.jspecify.annotations.NullMarked;
