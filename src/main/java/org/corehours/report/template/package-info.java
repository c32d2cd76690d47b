/** Loads the Mustache templates, and renders them into letters. */
@NullMarked
package org.corehours.report.template;

import org.jspecify.annotations.NullMarked;
