package main

import (
	"context"
	"errors"
)

type extractCmd struct{}

func (c *extractCmd) Run(context.Context) error { return errors.ErrUnsupported }
