package main

import (
	"context"
	"errors"
)

type verifyCmd struct{}

func (c *verifyCmd) Run(context.Context) error { return errors.ErrUnsupported }
