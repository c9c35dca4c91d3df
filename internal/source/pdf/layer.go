package pdf

import "github.com/crossfoot/crossfoot/internal/source/pdf/object"

// layersOff lists the optional content groups that a viewer hides when it opens the file.
func layersOff(properties object.Value) map[int]bool {
	off, config := map[int]bool{}, properties.Key("D")
	set := func(groups object.Value, to bool) {
		for group := range groups.Each() {
			off[group.ID()] = to
		}
	}
	if config.Key("BaseState").Name() == "OFF" {
		set(properties.Key("OCGs"), true)
	}
	set(config.Key("ON"), false)
	set(config.Key("OFF"), true)
	// A group may be meant for print alone, or for the screen alone.
	for use := range config.Key("AS").Each() {
		for group := range use.Key("OCGs").Each() {
			if state := group.Key("Usage").Key("View").Key("ViewState").Name(); state != "" && use.Key("Event").Name() == "View" {
				off[group.ID()] = state == "OFF"
			}
		}
	}
	delete(off, 0)
	return off
}

// layerOff judges an optional content group, or a policy or an expression over several.
func (d *Document) layerOff(layer object.Value) bool {
	if expression := layer.Key("VE"); expression.Len() > 1 {
		budget := 1000
		return !d.isOn(expression, &budget)
	}
	on, off := 0, 0
	for group := range layer.Key("OCGs").Each() {
		if d.layersOff[group.ID()] {
			off++
		} else if group.IsDict() {
			on++
		}
	}
	switch policy := layer.Key("P").Name(); {
	case on+off == 0:
		return d.layersOff[layer.ID()]
	case policy == "AllOn":
		return off > 0
	case policy == "AnyOff":
		return off == 0
	case policy == "AllOff":
		return on > 0
	}
	return on == 0
}

// isOn works out a visibility expression. The budget ends one that refers to itself.
func (d *Document) isOn(expression object.Value, budget *int) bool {
	if *budget--; !expression.IsArray() || *budget < 0 {
		return !d.layersOff[expression.ID()]
	}
	on := 0
	for i := 1; i < expression.Len(); i++ {
		if d.isOn(expression.At(i), budget) {
			on++
		}
	}
	switch expression.At(0).Name() {
	case "Not":
		return on == 0
	case "And":
		return on == expression.Len()-1
	}
	return on > 0
}
