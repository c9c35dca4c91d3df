package main

import (
	"context"
	"errors"
)

type workerCmd struct{}

func (c *workerCmd) Run(context.Context) error { return errors.ErrUnsupported }
