package main

import (
	"context"
	"errors"
)

type serveCmd struct{}

func (c *serveCmd) Run(context.Context) error { return errors.ErrUnsupported }
