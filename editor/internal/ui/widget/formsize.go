package widget

// This file fits a Form to a small screen, so that its buttons always show.

// A stretchy item can do with fewer rows than it would like.
type stretchy interface {
	// rowsFor lays the item out in so many columns.
	rowsFor(columns int) (least, most int)
	setRows(rows int)
}

// Height returns how many rows the form needs, with its border.
func (f *Form) Height() int {
	const borderAndButtons = 4
	rows := borderAndButtons
	for i := range f.form.GetFormItemCount() {
		rows += f.form.GetFormItem(i).GetFieldHeight()
	}
	return rows
}

// itemColumns returns the width of the items.
func (f *Form) itemColumns() int {
	const borderAndPadding = 4
	if f.width == 0 {
		_, _, width, _ := f.form.GetRect()
		return width
	}
	return min(f.width, f.columns) - borderAndPadding
}

// fit takes rows away until the form fits the layout: first the blank over the note, and
// then one at a time from the item that has the most to spare.
func (f *Form) fit() {
	labelWidth := 0
	for _, item := range f.shown() {
		labelWidth = max(labelWidth, widthOf(item.GetLabel())+1)
	}
	type room struct {
		item        stretchy
		least, rows int
	}
	var rooms []*room
	for _, item := range f.shown() {
		if c, isChoice := item.(*Choice); isChoice {
			c.indent(labelWidth)
		}
		if item, stretches := item.(stretchy); stretches {
			least, most := item.rowsFor(f.itemColumns())
			item.setRows(most)
			rooms = append(rooms, &room{item, least, most})
		}
	}
	f.note.setRows(f.note.rows)
	if f.Height() > f.rows {
		f.note.setRows(max(1, f.note.rows-1))
	}
	for f.Height() > f.rows {
		roomiest := &room{}
		for _, r := range rooms {
			if r.rows-r.least > roomiest.rows-roomiest.least {
				roomiest = r
			}
		}
		if roomiest.item == nil { // if even this is too tall, tview scrolls to whatever has the focus
			f.note.setRows(1)
			for _, r := range rooms {
				r.item.setRows(max(1, r.rows-max(0, f.Height()-f.rows)))
			}
			return
		}
		roomiest.rows--
		roomiest.item.setRows(roomiest.rows)
	}
}
