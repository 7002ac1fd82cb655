#!/bin/sh
# OLE.
exec yes 88888888
