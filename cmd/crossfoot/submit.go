package main

import (
	"context"
	"errors"
)

type submitCmd struct{}

func (c *submitCmd) Run(context.Context) error { return errors.ErrUnsupported }
