package tokens

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
)

// deadEnds is a hash table of the nodes of one target that were searched in vain. It keeps whole keys,
// since two nodes with one hash could hide a plan, and a longer plan would then pass for the
// shortest. It is no Go map, which is slower and does not say what it allocates.
type deadEnds struct {
	// slots are probed in turn from a key's hash. At most half are in use.
	slots []slot
	// pages hold the records. A record is the most moves that were left when the node was
	// searched, and then its key. All are equally long.
	pages   [][]byte
	records uint32
}

type slot struct {
	hash   uint32
	record uint32 // counted from 1, so that 0 marks a free slot
}

const (
	pageRecords = 32
	leftBytes   = 4
)

// seed changes where a record is kept, and nothing that a caller can see.
var seed = maphash.MakeSeed()

// has reports whether the node is known to lead to no plan in that many moves.
func (d *deadEnds) has(n *node, left int64) bool {
	if d.records == 0 {
		return false
	}
	var buffer keyBuffer
	_, record := d.find(n.key(&buffer))
	return record != nil && left <= int64(binary.LittleEndian.Uint32(record))
}

// add notes that the node leads to no plan in that many moves.
func (d *deadEnds) add(m *meter.Meter, n *node, left int64) error {
	var buffer keyBuffer
	key := n.key(&buffer)
	if err := d.makeRoom(m, len(key)); err != nil {
		return err
	}
	at, record := d.find(key)
	if record == nil {
		d.records++
		at.record = d.records
		record = d.record(at.record, len(key))
		copy(record[leftBytes:], key)
	}
	binary.LittleEndian.PutUint32(record, uint32(left))
	return nil
}

// find returns the slot and the record of a key. If the key is new, it returns a free slot
// that is ready for the key, and nil.
func (d *deadEnds) find(key []byte) (*slot, []byte) {
	hash := uint32(maphash.Bytes(seed, key))
	for i := hash; ; i++ {
		at := &d.slots[i&uint32(len(d.slots)-1)]
		if at.record == 0 {
			at.hash = hash
			return at, nil
		}
		if at.hash == hash {
			if record := d.record(at.record, len(key)); bytes.Equal(record[leftBytes:], key) {
				return at, record
			}
		}
	}
}

func (d *deadEnds) record(number uint32, keyBytes int) []byte {
	index, size := int(number-1), leftBytes+keyBytes
	return d.pages[index/pageRecords][index%pageRecords*size:][:size]
}

// makeRoom makes room for one more record, and for its slot.
func (d *deadEnds) makeRoom(m *meter.Meter, keyBytes int) (err error) {
	if int(d.records) < len(d.pages)*pageRecords {
		return nil
	}
	page, err := meter.Make[byte](m, pageRecords*(leftBytes+keyBytes))
	if err != nil {
		return err
	}
	if d.pages, err = meter.Grow(m, d.pages, 1); err != nil {
		return err
	}
	d.pages = append(d.pages, page)
	if 2*len(d.pages)*pageRecords <= len(d.slots) {
		return nil
	}
	slots, err := meter.Make[slot](m, 2*max(len(d.slots), pageRecords))
	if err != nil {
		return err
	}
	mask := uint32(len(slots) - 1)
	for _, old := range d.slots {
		if old.record == 0 {
			continue
		}
		i := old.hash & mask
		for slots[i].record != 0 {
			i = (i + 1) & mask
		}
		slots[i] = old
	}
	d.slots = slots
	return nil
}
