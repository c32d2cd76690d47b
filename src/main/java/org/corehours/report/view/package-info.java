/** The fields that templates see. The names of these records' components are part of the public interface. */
@NullMarked
package org.corehours.report.view;

import org.jspecify.annotations.NullMarked;
