/** Names, addresses and sponsors, from LDAP, a CSV file and Slurm accounts. */
@NullMarked
package org.corehours.people;

import org.jspecify.annotations.NullMarked;
