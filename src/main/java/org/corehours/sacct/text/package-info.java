/** Reads sacct's text output into records with one field for each column, and parses the values in them. */
@NullMarked
package org.corehours.sacct.text;

import org.jspecify.annotations.NullMarked;
