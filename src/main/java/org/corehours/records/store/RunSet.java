package org.corehours.records.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds one item for each run. An item for a run that is there already is merged with the one that is there. */
public final class RunSet<T> {

    /** The items that have one id. */
    private record Chain(int position, @Nullable Chain next) {}

    private final SameRun sameRun;
    private final Function<T, RunRecord> recordOf;
    private final List<T> items;
    private final Map<String, Chain> byId;

    public RunSet(SameRun sameRun, Function<T, RunRecord> recordOf, int expectedSize) {
        this.sameRun = sameRun;
        this.recordOf = recordOf;
        this.items = new ArrayList<>(expectedSize);
        this.byId = new HashMap<>(2 * expectedSize);
    }

    /** {@code merge} gets the item that is there, and then the new one. */
    public void add(T item, BinaryOperator<T> merge) {
        RunRecord record = recordOf.apply(item);
        RunNames names = record.names();
        boolean hasTwoIds = !names.rawId().isEmpty() && !names.rawId().equals(names.id());
        Chain ofId = byId.get(names.id());
        Chain ofRawId = hasTwoIds ? byId.get(names.rawId()) : null;
        int position = find(ofId, record);
        if (position < 0) {
            position = find(ofRawId, record);
        }
        if (position < 0) {
            position = items.size();
            items.add(item);
        } else {
            items.set(position, merge.apply(items.get(position), item));
        }
        register(names.id(), ofId, position);
        if (hasTwoIds) {
            register(names.rawId(), ofRawId, position);
        }
    }

    /**
     * If several runs agree with the record, the one with the very same Submit is taken, or else the one that was added or merged last.
     * The Submit of a record without seconds is the same only by chance. The ends cannot decide, because {@code sacct -T} cuts them.
     */
    private int find(@Nullable Chain first, RunRecord record) {
        int found = -1;
        for (Chain chain = first; chain != null; chain = chain.next) {
            RunRecord known = recordOf.apply(items.get(chain.position));
            boolean hasSameSubmit = known.times().submit() == record.times().submit()
                    && !record.times().lacksSeconds();
            if ((found < 0 || hasSameSubmit) && sameRun.test(known, record)) {
                found = chain.position;
            }
        }
        return found;
    }

    private void register(String id, @Nullable Chain known, int position) {
        if (known == null || known.position != position) {
            byId.put(id, new Chain(position, known));
        }
    }

    /** The items, in the order in which their runs first came. */
    public List<T> items() {
        return items;
    }
}
