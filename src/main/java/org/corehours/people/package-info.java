/**
 * Names, addresses and sponsors, from LDAP, a file, the system and Slurm's account tree. Other modules ask the
 * {@link Directory}.
 */
@NullMarked
package org.corehours.people;

import org.jspecify.annotations.NullMarked;
